"""The paper's own measures, claims and figures."""
