// The API's messages, generated from the protos by `npm run generate`.
export * from "../../generated/charrette/canvas/v1/change_pb";
export * from "../../generated/charrette/canvas/v1/comment_pb";
export * from "../../generated/charrette/canvas/v1/difference_pb";
export * from "../../generated/charrette/canvas/v1/room_pb";
export * from "../../generated/charrette/canvas/v1/service_pb";
export * from "../../generated/charrette/design/v1/design_pb";
export * from "../../generated/charrette/design/v1/document_pb";
export * from "../../generated/charrette/design/v1/review_pb";
export * from "../../generated/charrette/design/v1/view_pb";
export * from "../../generated/charrette/diagram/v1/diagram_pb";
export * from "../../generated/charrette/session/v1/service_pb";
export * from "../../generated/charrette/session/v1/session_pb";
