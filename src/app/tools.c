// perigee console and perigee import.
#include "app/subcommands.h"
#include "base/os.h"
#include "console/terminal.h"
#include "import/import.h"
#include "server/host.h"
#include "store/pmap.h"

#include <stdio.h>

bool run_console(const Options *options, Error *error) {
    Host host;
    if (!host_open(&host, options, save_operand(options), 0, error))
        return false;
    os_catch_stop();
    Terminal terminal = {.console = {.sim = host.sim, .save = host.save, .admin = true},
                         .json = options->given & WITH(JSON)};
    terminal_run(&terminal);
    bool ok = host_finish(&host, error) &&
              (!os_stop_asked() || error_set(error, "stopped before the end of the input")) &&
              (!terminal.failed || error_set(error, "%s", ""));
    terminal_free(&terminal);
    host_close(&host);
    return ok;
}

static bool write_map(const Options *options, const Map *map, const Draft *pack, Json *report,
                      Error *error) {
    VEC_EACH (input, &options->operands)
        if (os_same_file(*input, options->output) && !text_ends_with(*input, ".pmap"))
            return error_set(error, "%s would be both read and overwritten", *input);
    if (pack->files.count && os_path_kind(options->output) == PATH_FOLDER)
        return error_set(error, "%s is a folder; a map goes into a .pmap", options->output);
    char *beside = import_pack_beside(options->output);
    if (pack->files.count)
        json_add_text(report, "pack", beside);
    Buffer text = {0};
    pmap_write(map, &text);
    bool ok = draft_write(pack, beside, error) &&
              os_write_file(options->output, buffer_slice(&text), FILE_SHARED, error);
    VEC_FREE(&text);
    free(beside);
    return ok;
}

// The pack goes beside the map only once both are known to be sound.
static Content *load_with_draft(const Options *options, const Draft *pack, Error *error) {
    char *folder = os_temporary_folder(error);
    if (!folder)
        return NULL;
    Strings packs = {0};
    VEC_EACH (each, &options->packs)
        VEC_PUSH(&packs, string_copy(*each));
    VEC_PUSH(&packs, folder);
    Content *content = draft_write(pack, folder, error) ? host_load_content(&packs, error) : NULL;
    draft_erase(pack, folder);
    strings_free(&packs);
    return content;
}

static bool convert_map(const Options *options, Json *report, Error *error) {
    Content *content = host_load_content(&options->packs, error);
    ImportRequest request = host_import_request(options, &options->operands);
    Draft pack = {0};
    bool drafted = !content || !import_brings_pack(&request) ||
                   import_draft_pack(content, &request, &pack, error);
    if (!drafted || pack.files.count) {
        content_destroy(content);
        content = drafted ? load_with_draft(options, &pack, error) : NULL;
    }
    Map *map = content ? import_map(content, &request, report, error) : NULL;
    bool ok = map && write_map(options, map, &pack, report, error);
    draft_free(&pack);
    map_destroy(map);
    content_destroy(content);
    return ok;
}

static bool convert_art(const Options *options, Json *report, Error *error) {
    if (!import_art(&options->operands, options->output, report, error))
        return false;
    const Json *missing = json_get(report, "missing_textures");
    if (!missing)
        return true;
    json_object_object_foreach (missing, name, fault)
        log_line("%s; %s.png is a grey check in its place", json_object_get_string(fault), name);
    return true;
}

bool run_import(const Options *options, Error *error) {
    bool is_art = false;
    VEC_EACH (input, &options->operands)
        is_art |= import_kind(*input) == IMPORT_ART ||
                  (import_kind(*input) == IMPORT_BOTH && !text_ends_with(options->output, ".pmap"));
    Json *report = json_object_new_object();
    bool ok = (is_art ? convert_art : convert_map)(options, report, error);
    if (ok && options->given & WITH(JSON)) {
        terminal_print_json(report);
    } else if (ok) {
        Buffer words = {0};
        import_describe(report, &words);
        printf("%.*s", SLICE_PRINT(buffer_slice(&words)));
        VEC_FREE(&words);
    }
    json_object_put(report);
    return ok;
}
