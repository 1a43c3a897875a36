"""Files in: pages, tables, attribute values, groupings and graphs."""
