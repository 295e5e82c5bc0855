FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/turnkeeper \
    && /opt/turnkeeper/bin/pip install --no-cache-dir '/source[postgres]'

FROM python:3.11-slim
COPY --from=build /opt/turnkeeper /opt/turnkeeper
RUN useradd --uid 10001 --no-create-home --home-dir /data turnkeeper \
    && install --directory --owner turnkeeper --group turnkeeper --mode 700 /data
ENV PATH=/opt/turnkeeper/bin:$PATH MPLCONFIGDIR=/tmp/matplotlib HEALTH_PORT=8760
USER 10001
# The SQLite file and the backups.
VOLUME /data
WORKDIR /data
HEALTHCHECK --interval=1m --timeout=15s --start-period=2m CMD ["python", "-c", \
    "import os, urllib.request as u; u.urlopen(f'http://127.0.0.1:{os.environ[\"HEALTH_PORT\"]}/health')"]
ENTRYPOINT ["turnkeeper"]
CMD ["run"]
