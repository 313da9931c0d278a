"""Reading Markdown: its outline, its links and its labelled lines."""
