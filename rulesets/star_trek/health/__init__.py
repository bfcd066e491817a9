"""END, and all that lowers and restores it without a medic."""
