"""The players' web page, and the server that hands it out."""
