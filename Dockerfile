FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
# The demo's simulator is an extra, so it stays out of the image.
RUN UV_PROJECT_ENVIRONMENT=/opt/backlot uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
# FriBiDi lets Pillow shape Arabic, Hebrew and Devanagari names.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 backlot \
    && install -d -o backlot /var/lib/backlot
COPY --from=build /opt/backlot /opt/backlot
ENV PATH=/opt/backlot/bin:$PATH BACKLOT_DB=/var/lib/backlot/backlot.db PYTHONUNBUFFERED=1
USER backlot
WORKDIR /var/lib/backlot
VOLUME /var/lib/backlot
HEALTHCHECK --interval=1m --timeout=20s --start-period=2m --retries=3 CMD ["backlot", "health"]
# The exec form makes the bot process 1, so that it hears SIGTERM and closes the database.
ENTRYPOINT ["backlot"]
CMD ["run"]
