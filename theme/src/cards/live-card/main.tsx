// /c/{id}: someone else's card, which follows their marks.

import { mount } from "../../shared/mount";
import { WatchedCard } from "./watched-card";
import { startWatching } from "./watching";

mount("watched", <WatchedCard />);
startWatching();
