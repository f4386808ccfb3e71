// content/json_schemas.h: what may be written in packs, as JSON Schemas for editors.
#pragma once
#include "content/content.h"

// An object with a schema for each folder of JSON, which offers the names in `content`.
Json *content_json_schemas(const Content *content);
