// Whatever sheet is read must become sprites.
#include "import/dmi.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Slice input = {(const char *)bytes, size};
    Error error;
    IconSheet sheet;
    Draft draft = {0};
    Json *report = json_object_new_object();
    if (dmi_parse(input, &sheet, &error))
        icon_add_states(&sheet, "a.dmi", "a", &draft, report, &error);
    icon_sheet_free(&sheet);
    draft_free(&draft);
    json_object_put(report);
    return 0;
}
