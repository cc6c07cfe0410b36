package org.openapitools.jackson.nullable;

/** Named only by private methods that nothing calls. */
public interface JsonNullable<T> {
  boolean isPresent();

  T get();
}
