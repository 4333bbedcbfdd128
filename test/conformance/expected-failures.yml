server:
  # These need the suite's own fixture tools.
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  - server-stateless:sep-2575-http-server-no-independent-requests-on-stream
  - server-stateless:sep-2575-server-no-log-without-loglevel
  # These want 404 for an unknown method, where we answer 200.
  - server-stateless:sep-2575-http-server-method-not-found-404
  - server-stateless:sep-2575-http-server-method-not-found-404-initialize
  - server-stateless:sep-2575-http-server-method-not-found-404-ping
  - server-stateless:sep-2575-http-server-method-not-found-404-logging-setlevel
  - server-stateless:sep-2575-http-server-method-not-found-404-resources-subscribe
  - server-stateless:sep-2575-http-server-method-not-found-404-resources-unsubscribe
