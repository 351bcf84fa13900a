"""An algorithm's recorded steps in a reader's words. The terminal and the pages all show these."""
