"""Reading input files, and writing files that are whole at every moment."""
