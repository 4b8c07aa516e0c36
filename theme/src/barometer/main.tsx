import { mount } from "../shared/mount";
import { pageData } from "../shared/page-data";
import { Page } from "./page";
import { followAddress } from "./showing";

followAddress();
mount("barometer", <Page pool={pageData("pool")} />);
