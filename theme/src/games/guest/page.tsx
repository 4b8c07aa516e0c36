import "../../shared/card.css";
import "../../shared/called-card.css";
import "../room.css";
import { Boundary } from "../../shared/boundary";
import { Diplomas } from "./diplomas";
import { Door } from "./door";
import { EraseButton } from "./erase-button";
import { Prizes, SquareLists } from "./lists";
import { Seat } from "./seat";
import { visit } from "./store";
import "./page.css";

export function GuestPage() {
  const now = visit();
  const { game, live, ticket } = now;
  const seated = game && live && ticket && { ...now, game, live, ticket };
  return (
    <div id={seated ? "table" : undefined}>
      <Boundary>{seated ? <Seat visit={seated} /> : <Door visit={now} />}</Boundary>
      <Boundary>
        <Diplomas visit={now} />
      </Boundary>
      {seated && (
        <>
          <Boundary>
            <Prizes visit={seated} />
            <SquareLists visit={seated} />
          </Boundary>
          <EraseButton />
        </>
      )}
    </div>
  );
}
