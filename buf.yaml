version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
    - COMMENT_ENUM
    - COMMENT_MESSAGE
    - COMMENT_RPC
    - COMMENT_SERVICE
  ignore_only:
    # The values' names are the strings that are sent, as in google.api.ErrorReason.
    ENUM_VALUE_PREFIX:
      - proto/charrette/error/v1/reason.proto
breaking:
  use:
    - FILE
