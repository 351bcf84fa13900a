"""The default resolver: from the network's scores to entities."""
