"""The OpenAPI and AsyncAPI documents, and the reference page, made from the server's own types."""
