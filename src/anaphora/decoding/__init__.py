"""From the network's antecedent scores to entities."""
