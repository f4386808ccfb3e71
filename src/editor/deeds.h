// editor/deeds.h: what the editor's buttons and keys do, listed once for both and for the help.
#pragma once
#include "editor/editor.h"

typedef enum {
    DEED_NEW,
    DEED_OPEN,
    DEED_SAVE,
    DEED_SAVE_AS,
    DEED_UNDO,
    DEED_REDO,
    DEED_CUT,
    DEED_COPY,
    DEED_PASTE,
    DEED_SELECT_ALL,
    DEED_DELETE,
    DEED_TURN,
    DEED_MIRROR,
    DEED_PREFAB,
    DEED_SEARCH,
    DEED_FIND,
    DEED_NEXT_FLAW,
    DEED_SMALLER,
    DEED_LARGER,
    DEED_CAMERA_POINT,
    DEED_PREVIEW,
    DEED_VIEW,
    DEED_HIGHER,
    DEED_LOWER,
    DEED_FRAME,
    DEED_PANELS,
    DEED_PLAY,
    DEED_PACKS,
    DEED_HELP,
    DEED_BACK_OUT,
    DEED_LEAVE,
    DEED_COUNT
} DeedName;

typedef struct {
    const char *label, *help;
    Deed run;
    Button key;
    bool control, shift;
    bool repeats; // while its key is held
} DeedLook;

extern const DeedLook deeds[DEED_COUNT];

// Does what a key does that needs no frame first, and returns any deed that is left to do.
Deed deeds_take_key(Editor *editor, const InputEvent *event);
// It makes its deed the pending one.
void deed_button(Editor *editor, Rect rect, DeedName deed, bool lit);
// As for the close button of the window.
void deeds_close(Editor *editor);
