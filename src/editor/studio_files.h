// editor/studio_files.h: the files that the studio has open, their history, and the content that
// they make.
#pragma once
#include "content/revision.h"

typedef struct {
    const DefinitionFolder *folder;
    char *name, *path; // "doors/red" and "entities/doors/red.json"
    Buffer text;
    Buffer saved; // as it is on disk; empty if it is new
    Json *json;   // of the text, for editing in place; NULL if that is broken
} StudioFile;

typedef struct {
    StudioFile *file;
    Buffer text;
    bool joined; // it goes with the one before
} StudioStep;
typedef VEC(StudioStep) StudioSteps;

typedef struct {
    Strings *packs;
    Content *disk;
    uint64_t stamp;   // of the packs, when that was read
    char *trouble;    // why they could not be, or NULL
    Content *content; // with the open files; if there are mistakes, it is fit only for its names
    Content *sound;   // the last that had none, or else the shipped packs; or NULL
    Strings mistakes;
    uint64_t version; // goes up when any of these, or any `json`, is replaced
    VEC(Content *) retired;
    VEC(StudioFile *) files;
    StudioSteps undone, done;
} StudioFiles;

void studio_files_open(StudioFiles *files, Strings *packs);
void studio_files_close(StudioFiles *files);
// Frees the content that has been replaced, once nothing draws it.
void studio_files_sweep(StudioFiles *files);
// Reads the packs again if they have changed. A file with unsaved changes stays as it is.
void studio_files_watch(StudioFiles *files);

// NULL if there is no such definition.
StudioFile *studio_file(StudioFiles *files, const DefinitionFolder *folder, Slice name);
// `text` is what it starts as.
StudioFile *studio_file_create(StudioFiles *files, const DefinitionFolder *folder, const char *name,
                               Slice text, Error *error);
bool studio_file_changed(const StudioFile *file);
// Goes back to what is on disk, as a step that can be undone.
void studio_file_revert(StudioFiles *files, StudioFile *file);
// Whether the file is in a folder that may be written to, and not a shipped pack or a zip.
bool studio_owns(const StudioFiles *files, const PackFile *file);
// The folder that it is saved in, or NULL until a pack has been made.
const char *studio_file_pack(const StudioFiles *files, const StudioFile *file);
// Adds the loader's mistakes in it, without its name.
void studio_file_mistakes(const StudioFiles *files, const StudioFile *file, Strings *mistakes);

// Makes one step of all that has been done to the `json` of any file. If that would drop a
// comment and `may_drop` is false, it fails and gives the comment, and commit or abandon is next.
bool studio_commit(StudioFiles *files, bool may_drop, Error *comment);
void studio_abandon(StudioFiles *files);
// These return the file that changed, or NULL if there was nothing to do.
StudioFile *studio_undo(StudioFiles *files);
StudioFile *studio_redo(StudioFiles *files);

size_t studio_unsaved(const StudioFiles *files);
// Where new files go: the last pack, if it may be written to; or else NULL.
const char *studio_pack(const StudioFiles *files);
// A name is a folder among the user's data, and anything with a slash is a path. A pack that is
// there already is loaded instead.
bool studio_add_pack(StudioFiles *files, const char *name, Error *error);
// A file with unsaved changes that something else has written to meanwhile, or NULL.
const StudioFile *studio_conflict(StudioFiles *files);
bool studio_save(StudioFiles *files, Error *error);
