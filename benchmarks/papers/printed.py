"""The figures that the two papers print. None of them enters a computation of ours."""

VALUES_PER_REFERENT = {
    "affiliation": (8.36, 2.00, 37.00, 4.92),
    "birthplace": (2.44, 1.00, 12.00, 1.69),
    "date_of_birth": (1.11, 1.00, 2.00, 1.12),
    "email": (1.30, 1.00, 3.00, 1.29),
    "nationality": (1.18, 1.00, 2.00, 1.30),
    "occupation": (9.60, 1.50, 55.00, 4.42),
    "school": (2.81, 1.00, 9.00, 2.24),
    "third_name": (1.02, 1.00, 1.44, 1.06),
}
"""Kiesel's Table 2.2: the mean, minimum and maximum over names, and the ratio of all names pooled."""

REFERENTS_PER_VALUE = {
    "affiliation": (1.00, 1.00, 1.02, 1.03),
    "birthplace": (1.00, 1.00, 1.00, 1.05),
    "date_of_birth": (1.05, 1.00, 2.00, 2.22),
    "email": (1.01, 1.00, 1.14, 1.01),
    "nationality": (1.00, 1.00, 1.00, 1.30),
    "occupation": (1.04, 1.00, 1.18, 1.44),
    "school": (1.01, 1.00, 1.14, 1.10),
    "third_name": (1.07, 1.00, 1.33, 1.87),
}

CORPUS = {
    "English Wikipedia": (10.70, 12.52, 94.00, 7.31),
    "ACL'08": (14.20, 9.84, 81.60, 12.99),
    "1990 US Census": (30.30, 14.71, 80.20, 12.02),
    "Complete corpus": (18.40, 15.15, 85.27, 12.68),
}
"""Table 4.1: the mean and standard deviation of a name's people, and of its labelled pages."""

CANNOT_LINKS = {
    "affiliation": (0.747, 0.747, 0.092, 0.394),
    "birthplace": (0.773, 0.773, 0.003, 0.024),
    "date_of_birth": (0.989, 0.989, 0.002, 0.021),
    "email": (0.945, 0.945, 0.004, 0.035),
    "nationality": (0.750, 0.750, 0.000, 0.003),
    "occupation": (0.658, 0.658, 0.115, 0.425),
    "school": (0.870, 0.870, 0.005, 0.034),
    "third_name": (0.996, 0.996, 0.016, 0.067),
}
"""Table 4.2: precision in absolute and transitive count, then recall in both."""

MUST_LINKS = {
    "affiliation": (0.956, 0.963, 0.060, 0.119),
    "birthplace": (1.000, 1.000, 0.005, 0.031),
    "date_of_birth": (0.933, 0.937, 0.015, 0.053),
    "email": (0.929, 0.929, 0.001, 0.010),
    "nationality": (1.000, 1.000, 0.014, 0.048),
    "occupation": (0.790, 0.868, 0.097, 0.177),
    "school": (0.903, 0.929, 0.008, 0.031),
    "third_name": (0.743, 0.812, 0.007, 0.016),
}

POLYUHK = {
    "affiliation": (0.532, 0.006, 1.000, 0.001),
    "birthplace": (0.599, 0.004, 1.000, 0.002),
    "date_of_birth": (0.624, 0.006, 1.000, 0.007),
    "email": (0.873, 0.000, 1.000, 0.000),
    "nationality": (None, 0.000, None, 0.000),
    "occupation": (0.528, 0.009, 0.911, 0.004),
    "school": (0.659, 0.000, 1.000, 0.000),
    "third_name": (0.546, 0.039, 0.784, 0.023),
}
"""Table 4.3, with PolyUHK's extractor: precision and recall of cannot-links, then of must-links."""

END_POINTS = {"Unconstrained": (0.43, 1.00, 1.00, 0.24), "Constrained": (0.70, 0.85, 0.94, 0.51)}
"""Section 4.2.4: BCubed precision and recall at similarity threshold 0, then at 1."""

BEST_THRESHOLDS = {"single-pass": 0.175, "single": 0.300}
SINGLE_PASS_F = (0.69, 0.71)
"""Section 4.2.3: the best F of the single pass, without constraints and with the must-links of affiliations."""
STRICT_OCCUPATION = (0.8125, 0.968, 0.043)
"""Section 4.2.2: a constraint threshold, with the precision and recall of occupation's must-links there."""

MONZ = {
    "a": ("max-surface-tf_nor", (0.931, 0.494, 0.565), (0.973, 0.349, 0.456)),
    "b": ("centr-surface-tf_nor", (0.926, 0.622, 0.693), (0.823, 0.666, 0.704)),
    "c": ("min-surface-tf_nor", (0.888, 0.672, 0.721), (0.893, 0.740, 0.790)),
    "d": ("min-stm-tf_nor", (0.865, 0.732, 0.756), (0.852, 0.798, 0.807)),
    "e": ("min-stm-hyper-tf_nor", (0.893, 0.644, 0.696), (0.864, 0.731, 0.771)),
    "f": ("min-stm-tf_abs", (0.726, 0.850, 0.742), (0.503, 0.951, 0.608)),
    "g": ("min-stm-tf_nor-loc", (0.825, 0.653, 0.677), (0.818, 0.638, 0.678)),
    "h": ("min-stm-tf_nor-crawl", (0.748, 0.840, 0.752), (0.540, 0.936, 0.644)),
    "i": ("min-stm-tf_nor-wiki", (0.648, 0.906, 0.707), (0.466, 0.978, 0.568)),
    "j": ("min-stm-tf_nor-win", (0.901, 0.741, 0.778), (0.726, 0.829, 0.754)),
    "k": ("min-tf_nor_names", (0.843, 0.678, 0.702), (0.606, 0.872, 0.655)),
}
"""Monz & Weerkamp's Table 1: each run's label, and its BCubed precision, recall and F on dev-test and on WePS-2."""
