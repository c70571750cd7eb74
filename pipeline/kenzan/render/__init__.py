"""Documents and verdicts to a book model, and that model to LaTeX, PDF, Markdown and a site."""
