"""Editor features, each written once over the model, with no protocol types and no framework names."""
