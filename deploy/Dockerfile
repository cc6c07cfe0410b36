# From the repository's root: docker build -f deploy/Dockerfile -t gamenight .
FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
WORKDIR /src
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY ai ai
COPY cli cli
COPY conformance conformance
COPY games games
COPY loadtest/gamenight_loadtest loadtest/gamenight_loadtest
COPY protocol protocol
COPY server server
ENV UV_PROJECT_ENVIRONMENT=/opt/gamenight
# py-rattler only installs a Redis, and a container is given one.
RUN uv sync --frozen --no-dev --no-editable --compile-bytecode --no-install-package py-rattler

FROM python:3.13-slim
COPY --from=build /opt/gamenight /opt/gamenight
ENV PATH=/opt/gamenight/bin:$PATH GAMENIGHT_HOST=0.0.0.0
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=4s --start-period=20s \
  CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["gamenight"]
CMD ["serve"]
