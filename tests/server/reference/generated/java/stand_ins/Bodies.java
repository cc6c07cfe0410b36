package okhttp3;

/** `RequestBody.create` as OkHttp 4 has it. In version 3, the media type comes first. */
public final class Bodies {
  public static RequestBody create(String content, MediaType type) {
    return RequestBody.create(type, content);
  }

  public static RequestBody create(byte[] content, MediaType type) {
    return RequestBody.create(type, content);
  }

  public static RequestBody create(java.io.File content, MediaType type) {
    return RequestBody.create(type, content);
  }
}
