title: {{ edition.title | yaml_text }}
summary: {{ (edition.subtitle or edition.title) | yaml_text }}
topics: [math]
published: false
price: 0
chapters:
{% for slug in edition.slugs %}
  - {{ out.file(slug)[:-3] | yaml_text }}
{% endfor %}
