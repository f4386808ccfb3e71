// import/dmm_requests.h: imports one .dmm with --stack or --icons.
#pragma once
#include "import/map_checks.h"

static inline Map *import_request(ImportRequest request, const Content *content, const char *file,
                                  Json *report) {
    char *path = (char *)file;
    request.files = &(Strings){.items = &path, .count = 1};
    Error error;
    Map *map = import_map(content, &request, report, &error);
    assert_ok(map, &error);
    return map;
}
