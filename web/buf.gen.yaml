version: v2
clean: true
inputs:
  - directory: ../proto
    exclude_paths:
      - ../proto/charrette/agent
      - ../proto/charrette/model
      - ../proto/charrette/storage
plugins:
  - local: protoc-gen-es
    out: generated
    opt: target=ts
