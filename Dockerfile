FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN python -m venv --without-pip /opt/gridlens \
 && python -m pip --python /opt/gridlens/bin/python install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/gridlens /opt/gridlens
ENV PATH=/opt/gridlens/bin:$PATH
USER 10001:10001
EXPOSE 8000
# http.client, unlike urllib, ignores any proxy in the environment.
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["gridlens", "serve", "--host", "0.0.0.0", "--port", "8000"]
