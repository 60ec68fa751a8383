# From the repository's root: docker build -f deploy/Dockerfile -t stridewatch .
FROM python:3.12-slim
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[fleet]' \
    && useradd --system --uid 10001 stridewatch \
    && install -d -o stridewatch -m 0700 /data
USER stridewatch
ENV STRIDEWATCH_HOME=/data
VOLUME /data
EXPOSE 8377
HEALTHCHECK --interval=60s --start-period=120s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8377/healthz', timeout=5)"]
ENTRYPOINT ["stridewatch"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8377"]
