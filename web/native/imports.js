// What the modules import from JavaScript.
addToLibrary({
  // Hands a notice of the library to the `onNotice` of the call that is running.
  cutwork_notice__deps: ["$UTF8ToString"],
  cutwork_notice: (text) => Module["onNotice"](UTF8ToString(text)),
  // Leaves what a search has found for the error that is about to end it.
  cutwork_best_so_far__deps: ["$UTF8ToString"],
  cutwork_best_so_far: (json) => { Module["bestSoFar"] = UTF8ToString(json); },
  // A count could ask zlib for the checksum of a checkpoint, but the package gives it none.
  crc32_z: () => abort("there are no checkpoints in JavaScript"),
});
