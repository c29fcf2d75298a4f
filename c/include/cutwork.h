/* cutwork's C interface: exact answers about hands of cards, and a player. docs/c.md is its manual.
 *
 * Text is UTF-8 and ends in a NUL. Cards are written as for the command: "33344456BR" or "2h 3c Ts".
 * `options` is a JSON object, or NULL for none. Each function names its options, and refuses any other.
 * A result named `json` is what the command prints with --format json. Release it with `cutwork_free`.
 * A call that fails sets such a pointer to NULL. No call throws, prints or ends the process.
 * Any number of threads may use one game or player at once, but only one may use a table. */

#ifndef CUTWORK_H
#define CUTWORK_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(cutwork_c_EXPORTS)
#define CUTWORK_API __declspec(dllexport)
#else
#define CUTWORK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cutwork_status {
    CUTWORK_OK = 0,
    CUTWORK_BAD_INPUT = 1,
    CUTWORK_OUT_OF_REACH = 2, /* The work is far too long, and was not begun. */
    CUTWORK_TIME_LIMIT = 3,
    CUTWORK_MEMORY_LIMIT = 4,
    CUTWORK_CANCELLED = 5,
    CUTWORK_INTERNAL_ERROR = 6
} cutwork_status;

/* Such as "1.2.3". */
CUTWORK_API const char* cutwork_version(void);
/* One line that names the cause of this thread's last failure. It lasts until the next one. */
CUTWORK_API const char* cutwork_last_error(void);
/* Like the other functions that release something, it does nothing with NULL. */
CUTWORK_API void cutwork_free(char* json);

/* Is given an estimate of the work done, from 0 to 1. Unless it returns 0, the call is cancelled. */
typedef int (*cutwork_progress_handler)(void* context, double fraction);
/* This thread's long calls will call `handler` many times a second, on this thread. NULL removes it. */
CUTWORK_API void cutwork_set_progress_handler(cutwork_progress_handler handler, void* context);

/* ---- Games ---- */

typedef struct cutwork_game cutwork_game;

/* An array of the built-in games, each with its "name", "about" and "rules". */
CUTWORK_API cutwork_status cutwork_games(char** json);
/* Options: level, notation. */
CUTWORK_API cutwork_status cutwork_game_built_in(const char* name, const char* options, cutwork_game** game);
/* From the text of a rules file. Options: level, notation. */
CUTWORK_API cutwork_status cutwork_game_from_rules(const char* rules, const char* options,
                                                   cutwork_game** game);
CUTWORK_API void cutwork_game_free(cutwork_game* game);
/* Its "name", "level", "rules", "hand_size", "copies", "ranks", "cards" and "kinds". */
CUTWORK_API cutwork_status cutwork_game_info(const cutwork_game* game, char** json);

/* ---- Hands as counts ----
 *
 * A row of `width` counts says how many are held of each of the game's "ranks", or of each of its "cards".
 * The width tells which. Only the second form serves where suits matter. */

/* The two widths, or 0 for NULL. */
CUTWORK_API size_t cutwork_rank_count(const cutwork_game* game);
CUTWORK_API size_t cutwork_card_count(const cutwork_game* game);

/* The fewest plays that empty a hand. It allocates nothing. */
CUTWORK_API cutwork_status cutwork_fewest_counts(const cutwork_game* game, const uint8_t* counts,
                                                 size_t width, int* plays);
/* The same for each row, into `plays[row]`. Options: costs, keep_bombs and the limits. */
CUTWORK_API cutwork_status cutwork_fewest_batch(const cutwork_game* game, const uint8_t* counts, size_t width,
                                                size_t rows, const char* options, uint8_t* plays);

/* The moves of many hands, in columns. Those of row i are from `offsets[i]` to before `offsets[i + 1]`. */
typedef struct cutwork_move_table {
    size_t count; /* Of all rows together. */
    const int64_t* offsets;
    const uint8_t* cards; /* A row of counts for each move. */
    const int32_t* kind;  /* An index into the game's "kinds". */
    const int32_t* rank;  /* The main rank, as an index into its "ranks". */
    const int32_t* left;  /* The plays in the best split of the other cards. */
} cutwork_move_table;

/* `beat` has for each row the play on the table. With a row of zeros, or if it is NULL, the hand leads.
 * Options: beat_kind, beat_rank, costs, keep_bombs and the limits. */
CUTWORK_API cutwork_status cutwork_moves_batch(const cutwork_game* game, const uint8_t* counts,
                                               const uint8_t* beat, size_t width, size_t rows,
                                               const char* options, cutwork_move_table** moves);
CUTWORK_API void cutwork_move_table_free(cutwork_move_table* moves);

/* ---- Hands as text ----
 *
 * All but `cutwork_parse`, `cutwork_deal` and `cutwork_check` also take the limits, which are the options
 * time_limit, memory_limit and threads. */

/* An array of the hand's cards, from low to high. */
CUTWORK_API cutwork_status cutwork_parse(const cutwork_game* game, const char* hand, char** json);
/* Random "hands" from one shuffled deck, and their "seed". Options: seats, cards, seed. */
CUTWORK_API cutwork_status cutwork_deal(const cutwork_game* game, const char* options, char** json);

/* The number of plays in the best split. Options: costs, keep_bombs. */
CUTWORK_API cutwork_status cutwork_fewest(const cutwork_game* game, const char* hand, const char* options,
                                          int* plays);
/* One best split. Options: costs, keep_bombs, all, limit. */
CUTWORK_API cutwork_status cutwork_split(const cutwork_game* game, const char* hand, const char* options,
                                         char** json);
/* The split that a good player would lay out. Options: bomb_worth, lock, options. */
CUTWORK_API cutwork_status cutwork_arrange(const cutwork_game* game, const char* hand, const char* options,
                                           char** json);
/* Each legal play, the best first. Options: beat, beat_as, costs, keep_bombs. */
CUTWORK_API cutwork_status cutwork_moves(const cutwork_game* game, const char* hand, const char* options,
                                         char** json);
/* What some cards are as one play. That they are none is an answer, not a failure. Options: beat, beat_as. */
CUTWORK_API cutwork_status cutwork_check(const cutwork_game* game, const char* cards, const char* options,
                                         char** json);
/* Who wins "HAND / HAND" face up. Options: beat, beat_as, turn, by, passed, sides, after, all, line. */
CUTWORK_API cutwork_status cutwork_solve(const cutwork_game* game, const char* hands, const char* options,
                                         char** json);
/* The odds over the deals that have the `held` cards. Options: cards, without, holds, samples, seed. */
CUTWORK_API cutwork_status cutwork_odds(const cutwork_game* game, const char* held, const char* options,
                                        char** json);

/* ---- The player ----
 *
 * Unlike all the above, what it says is an estimate. Where a `player` is NULL, the game's built-in one
 * serves. */

typedef struct cutwork_player cutwork_player;

/* From the bytes of a file that `cutwork hands train` wrote. They are not needed afterwards. */
CUTWORK_API cutwork_status cutwork_player_from_bytes(const void* bytes, size_t size, cutwork_player** player);
CUTWORK_API void cutwork_player_free(cutwork_player* player);
/* The "game" that it was trained for, and the "deals" and "seed" that it has learnt from. */
CUTWORK_API cutwork_status cutwork_player_info(const cutwork_player* player, char** json);
/* The name of the built-in player that knows the game's rules, or null. */
CUTWORK_API cutwork_status cutwork_built_in_player(const cutwork_game* game, char** json);

/* Every legal move of the seat that is to move after the history and now holds `hand`, the best first.
 * Options: history, shown, aim, effort, seed and the limits. */
CUTWORK_API cutwork_status cutwork_advise(const cutwork_game* game, const cutwork_player* player,
                                          const char* hand, const char* options, char** json);
/* The chance to "win" as seat 1, over the cards still to come. Options: the limits. */
CUTWORK_API cutwork_status cutwork_strength(const cutwork_game* game, const cutwork_player* player,
                                            const char* hand, const char* options, char** json);
/* Plays two contestants on duplicate deals. The options `first` and `second` put "greedy" or "random" in the
 * place of a NULL player. Options: first, second, deals, aim, effort, seed and the limits. */
CUTWORK_API cutwork_status cutwork_match(const cutwork_game* game, const cutwork_player* first,
                                         const cutwork_player* second, const char* options, char** json);

/* ---- A whole deal ----
 *
 * Seats are numbered from 1, and seat 1 leads first. A table may outlive its game. */

typedef struct cutwork_table cutwork_table;

/* A random deal, or that of the option `hands`, which is "HAND / HAND / ...". Options: seed, hands, shown. */
CUTWORK_API cutwork_status cutwork_table_new(const cutwork_game* game, const char* options,
                                             cutwork_table** table);
/* A table in the same state, which goes on by itself. */
CUTWORK_API cutwork_status cutwork_table_copy(const cutwork_table* table, cutwork_table** copy);
CUTWORK_API void cutwork_table_free(cutwork_table* table);
/* Its "turn", "over", "scores", "hands", "shown", "history" and, unless the seat leads, "to_beat". */
CUTWORK_API cutwork_status cutwork_table_info(const cutwork_table* table, char** json);
/* An array of the cards that are neither played nor the seat's own: a card counter. */
CUTWORK_API cutwork_status cutwork_table_unseen(const cutwork_table* table, int seat, char** json);
/* An array of the seats on this one's side, itself included. */
CUTWORK_API cutwork_status cutwork_table_side(const cutwork_table* table, int seat, char** json);
/* The legal moves. A pass, where it is legal, is the last, and has no cards. */
CUTWORK_API cutwork_status cutwork_table_moves(const cutwork_table* table, char** json);
/* `move` is cards, "CARDS as KIND:RANK" or "pass". One that is illegal fails, and changes nothing. */
CUTWORK_API cutwork_status cutwork_table_play(cutwork_table* table, const char* move);
CUTWORK_API cutwork_status cutwork_table_undo(cutwork_table* table);
/* Advice from just what the seat to move knows. Options: aim, effort, seed and the limits. */
CUTWORK_API cutwork_status cutwork_table_advise(const cutwork_table* table, const cutwork_player* player,
                                                const char* options, char** json);

/* ---- Many deals in step, for training ----
 *
 * Each array has an item or a row for each table. A table whose deal ends is dealt again. */

typedef struct cutwork_tables cutwork_tables;

/* Options: seed and the limits. */
CUTWORK_API cutwork_status cutwork_tables_new(const cutwork_game* game, size_t count, const char* options,
                                              cutwork_tables** tables);
CUTWORK_API void cutwork_tables_free(cutwork_tables* tables);
/* The lengths of a row of scores, of a move's counts and of an observation, or 0 for NULL. */
CUTWORK_API size_t cutwork_tables_seats(const cutwork_tables* tables);
CUTWORK_API size_t cutwork_tables_width(const cutwork_tables* tables);
CUTWORK_API size_t cutwork_tables_observation_size(const cutwork_tables* tables);
/* A pass is a row of zeros, of kind and rank -1. */
CUTWORK_API cutwork_status cutwork_tables_moves(const cutwork_tables* tables, cutwork_move_table** moves);
/* Writes just what the seat to move may know into `rows`, and that seat into `turns`. Either may be NULL. */
CUTWORK_API cutwork_status cutwork_tables_observe(const cutwork_tables* tables, uint8_t* rows,
                                                  int32_t* turns);
/* Makes the move `choices[i]` among table i's own. Where that ends the deal, `done[i]` is 1 and row i of
 * `scores` has the result; elsewhere both are zeros. A choice out of range fails, and changes nothing. */
CUTWORK_API cutwork_status cutwork_tables_step(cutwork_tables* tables, const int64_t* choices,
                                               int32_t* scores, uint8_t* done);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
