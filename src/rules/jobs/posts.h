// rules/jobs/posts.h: each post is held by a player, or else by an NPC.
#pragma once
#include "rules/jobs/jobs.h"

#define TENURE_FIELDS(X, S)                                                                   \
    X(S, ENTITY, holder, "Who has it, or last had it", SECRET)                                \
    X(S, COUNT, vacant, "The tick since which they have been dead or gone, or 0", TICK_RANGE, \
      SECRET)
// A post has one once it has been filled.
DECLARE_COMPONENT(Tenure, tenure, TENURE_FIELDS);

#define POSTED_FIELDS(X, S) X(S, ENTITY, post, "The post that they hold", SECRET)
DECLARE_COMPONENT(Posted, posted, POSTED_FIELDS);

// Drops the posts that are more than their job allows, and fills the rest.
void posts_begin(Sim *sim);
// Gives an NPC to each post that nobody holds.
void posts_fill(Sim *sim);
// Removes the NPCs that hold posts.
void posts_clear(Sim *sim);
// Replaces players who have been logged off for some minutes, and with `dead_too`, whoever has been
// dead or gone for as long. A player who is back relieves an NPC again. It is for once a second.
void posts_review(Sim *sim, bool dead_too);
// How many of those who held posts have left no body behind.
int32_t posts_lost(const Sim *sim);

// How many posts of a job there are, and how many of those a player could take.
typedef struct {
    int32_t all, open;
} PostCount;
PostCount posts_count(const Sim *sim, NameId job);
// Gives a player a post of their job, if one is open. An NPC who held it goes, with their kit.
// Its slot is NULL if there is none.
EntityRef posts_take(Sim *sim, EntityRef player);
// The post that they held forgets them.
void posts_vacate(Sim *sim, EntityRef person);
// An NPC takes the post that they held.
void posts_give_up(Sim *sim, EntityRef person);
