// perigee reference.
#include "app/subcommands.h"
#include "base/os.h"
#include "console/scripts.h"
#include "content/json_schemas.h"
#include "server/host.h"

#include <stdio.h>

static bool write_into(const char *folder, const char *name, const char *ending, const char *text,
                       Error *error) {
    char *path = string_format("%s/%s%s", folder, name, ending);
    bool ok = os_write_file(path, slice_of(text), FILE_SHARED, error);
    if (ok)
        puts(path);
    free(path);
    return ok;
}

static bool write_reference(const Content *content, const char *folder, Error *error) {
    Buffer lua = {0};
    scripts_write_reference(content, &lua);
    bool ok =
        os_make_folder(folder, error) && write_into(folder, "perigee", ".d.lua", lua.items, error);
    Json *schemas = content_json_schemas(content);
    json_object_object_foreach (schemas, name, schema)
        ok = ok && write_into(folder, name, ".schema.json", json_text(schema), error);
    json_object_put(schemas);
    VEC_FREE(&lua);
    return ok;
}

bool run_reference(const Options *options, Error *error) {
    Content *content = host_load_content(&options->packs, error);
    bool ok = content && write_reference(content, options->operands.items[0], error);
    content_destroy(content);
    return ok;
}
