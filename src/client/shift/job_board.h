// client/shift/job_board.h: the page on which a player makes their character and picks a job.
#pragma once
#include "client/shift/character.h"
#include "client/shift/crew_list.h"

// All zeros is ready for use.
typedef struct {
    NameId picked; // to be taken
    NameId shown;
    size_t scrolled;
} JobBoard;

// Whether a job that is picked can be had now. Otherwise jobs are preferred, for a round to come.
bool job_board_hires(const Standing *standing);
bool job_board_is_open(const CrewList *crew, const Content *content, NameId job);
// Returns whether the character's name is being typed.
bool job_board_run(JobBoard *board, CharacterSheet *sheet, const CrewList *crew,
                   const Standing *standing, const Playhouse *house, Rect room);
