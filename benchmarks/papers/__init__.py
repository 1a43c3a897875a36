"""The experiments of Kiesel 2012 and of Monz & Weerkamp 2009, rerun on the WePS corpora."""
