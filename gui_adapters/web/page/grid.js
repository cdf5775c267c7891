// Where the squares are as the player sees them, and which is next in each direction.

/** @import { Board } from "./types.js" */

/** From a square's centre. Any further, and two squares would claim one point. */
const REACH = 0.7;

export class Grid {
  /** @param {Board} board */
  constructor(board) {
    this.size = board.size;
    this.darkOnly = board.squares.length < board.size ** 2;
    const turn = (/** @type {number} */ line) => (board.bottom === "white" ? line : board.size - 1 - line);
    this.places = new Map(board.squares.map((it) => [it.number, [turn(it.row), turn(it.column)]]));
  }

  /**
   * Its row and column.
   * @param {number} square
   */
  place(square) {
    return this.places.get(square) ?? [0, 0];
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  squareAt(row, column) {
    return [...this.places].find(([, place]) => place[0] === row && place[1] === column)?.[0];
  }

  /**
   * The square under a point, or one that a finger has only just missed.
   * @param {number} down In squares from the top left corner.
   * @param {number} across
   */
  squareNear(down, across) {
    const miss = (/** @type {number[]} */ [row, column]) => Math.hypot(row + 0.5 - down, column + 0.5 - across);
    return (
      this.squareAt(Math.floor(down), Math.floor(across)) ??
      [...this.places].find(([, place]) => miss(place) < REACH)?.[0]
    );
  }

  /**
   * The same square at the edge. On dark squares, up and down zigzag within one pair of columns, so the
   * opposite key always leads back.
   * @param {number} square
   * @param {number} down
   * @param {number} right
   */
  neighbour(square, down, right) {
    const [row, column] = this.place(square);
    const onDark = down ? column ^ 1 : column + 2 * right;
    return this.squareAt(row + down, this.darkOnly ? onDark : column + right) ?? square;
  }

  /** @param {number[]} squares */
  mostCentral(squares) {
    const middle = (this.size - 1) / 2;
    const distance = (/** @type {number} */ square) => Math.hypot(...this.place(square).map((it) => it - middle));
    return squares.reduce((best, square) => (distance(square) < distance(best) ? square : best));
  }
}
