"""Who speaks, and to whom: the turns of a transcript, and quotations."""
