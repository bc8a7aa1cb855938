"""The smallest script that uses Typer, Rich and SQLModel to store a row and print a table."""

import typer
from rich.console import Console
from rich.table import Table
from sqlmodel import Field, Session, SQLModel, create_engine, select


class Score(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    name: str


def main(database: str, name: str) -> None:
    engine = create_engine(f"sqlite:///{database}")
    SQLModel.metadata.create_all(engine)
    with Session(engine) as session:
        session.add(Score(name=name))
        session.commit()
        table = Table("Name")
        table.add_row(next(iter(session.exec(select(Score)))).name)
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)
