"""From a source to its prose: files, markup, words, turns and quotation marks."""
