package io.gsonfire;

/** For gson-fire, to which this client gives nothing to do. */
public final class GsonFireBuilder {
  public com.google.gson.GsonBuilder createGsonBuilder() {
    return new com.google.gson.GsonBuilder();
  }
}
