"""Centering theory (Grosz, Joshi & Weinstein 1995), with the parameters of Poesio et al. (2004)."""
