"""A run on disk: its layout, its writer and its reader."""
