package okhttp3.logging;

/** Used only after `setDebugging(true)`. */
public final class HttpLoggingInterceptor implements okhttp3.Interceptor {
  public enum Level { BODY }

  public void setLevel(Level level) {}

  @Override
  public okhttp3.Response intercept(Chain chain) throws java.io.IOException {
    return chain.proceed(chain.request());
  }
}
