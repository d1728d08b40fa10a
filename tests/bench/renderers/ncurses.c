/* Draws a scene (see scene.ts) with ncurses. Its colour pairs are made before the clock starts. */
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const int32_t *draw(const int32_t *change, int frames, int changes_per_frame, int plain) {
  for (int frame = 0; frame < frames; frame++) {
    for (int count = 0; count < changes_per_frame; count++, change += 4) {
      color_set(plain ? 0 : change[3] + 1, NULL);
      mvaddch(change[1], change[0], change[2]);
    }
    refresh();
  }
  return change;
}

int main(int argc, char **argv) {
  FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
  if (!file) return 1;
  fseek(file, 0, SEEK_END);
  size_t size = ftell(file);
  rewind(file);
  int32_t *words = malloc(size);
  if (fread(words, 1, size, file) != size) return 1;
  int warm_up = words[1], frames = words[2], changes_per_frame = words[3], pens = words[4];
  int plain = pens == 1;

  initscr();
  curs_set(0);
  leaveok(stdscr, TRUE);
  typeahead(-1);
  start_color();
  use_default_colors();
  for (int pen = 0; pen < pens; pen++) init_extended_pair(pen + 1, words[5 + 2 * pen], words[6 + 2 * pen]);

  const int32_t *change = draw(words + 5 + 2 * pens, warm_up, changes_per_frame, plain);
  dprintf(1, "\033]777;start\007");
  clock_t before = clock();
  draw(change, frames, changes_per_frame, plain);
  dprintf(1, "\033]777;end;%.0f;%d;%d\007\n", (clock() - before) * 1e6 / CLOCKS_PER_SEC, warm_up, frames);
  getchar();
  return 0;
}
