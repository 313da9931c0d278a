"""The checks that rules are made of. A check yields diagnostics, and knows neither its rule's id nor its severity."""
