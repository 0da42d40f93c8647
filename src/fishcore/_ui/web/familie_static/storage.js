// What survives a reload.

import { Storage } from "../../static/storage.js";

export const storage = new Storage("familie-1-");
