#include "content/shipped.h"

#include "base/os.h"

char *shipped_folder(void) {
    static const char *const places[] = {"content", PERIGEE_INSTALLED_CONTENT};
    char *program = os_program_path(), *found = NULL;
    int above = (int)(strrchr(program, '/') - program);
    for (size_t i = 0; !found && i < COUNT_OF(places); i++) {
        char *place = string_format("%.*s/%s", above, program, places[i]);
        if (os_path_kind(place) == PATH_FOLDER)
            found = os_whole_path(place);
        free(place);
    }
    free(program);
    return found ? found : string_copy(PERIGEE_SOURCE_DIR "/content");
}
