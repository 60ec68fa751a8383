"""The settings: what there is to set, the file that holds them, and how a wrong one is explained."""
