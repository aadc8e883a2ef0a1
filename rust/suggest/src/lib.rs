//! Asks a model for plausible bugs, and saves those that are fit to be judged.
