"""Who is in a whole book: characters, narrators, speakers and addressees."""
