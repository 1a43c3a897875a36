"""The papers' similarity: cosines of tf-idf vectors."""
