from datetime import date, timedelta

from models import Department, Device, Employee, LeaveRequest, Record, Skill, engine
from sqlalchemy.orm import Session

DEPARTMENTS = [("Design", 2, 48000), ("Engineering", 3, 125000), ("Finance", 1, 36500), ("Support", 1, 52000)]
SKILLS = ["Python", "Bookkeeping", "First aid", "Spanish", "Illustration"]
TITLES = ["Designer", "Developer", "Accountant", "Support agent"]
PEOPLE = """Ada Sample, Ben Example, Carla Demo, Dev Specimen, Elin Mock, Farid Tester, Gwen Draft, Hugo Model,
    Ines Trial, Jon Pattern, Kira Proof, Liam Standin, Mona Dummy, Nils Template, Olga Sketch, Pavel Token,
    Quinn Filler, Rosa Pilot, Sven Replica, Tara Instance, Umar Preview, Vera Outline, Ben Exemplar, Yara Figment"""
MODELS = [("ThinkPad T14", 1150), ("MacBook Air", 1299), ("Dell Monitor", 240), ("Pixel Phone", 560)]
REASONS = ["Family wedding", "Moving house", None, "Dentist", None, "Hiking trip", None, None]

Record.metadata.create_all(engine)
with Session(engine) as session:
    session.add_all(Department(name=name, floor=floor, budget=budget) for name, floor, budget in DEPARTMENTS)
    skills = [Skill(name=name) for name in SKILLS]
    session.add_all(skills)
    for i, name in enumerate(name.strip() for name in PEOPLE.split(",")):
        session.add(Employee(
            name=name, email=f"{name.lower().replace(' ', '.')}@example.com", job_title=TITLES[i % 4],
            department_id=i % 4 + 1, started=date(2015, 3, 2) + timedelta(days=140 * i), remote=i % 3 == 0,
            skills=[skills[i % 5]],
        ))
    for i in range(14):
        model, price = MODELS[i % 4]
        session.add(Device(
            tag=f"IT-{201 + i}", model=model, price=price + 5 * i, holder_id=i + 1 if i < 10 else None,
            condition="broken" if i % 5 == 3 else "working",
        ))
    for i, reason in enumerate(REASONS):
        first = date(2025, 6, 2) + timedelta(weeks=i)
        session.add(LeaveRequest(
            reference=f"LR-{31 + i}", employee_id=2 * i + 1, first_day=first, last_day=first + timedelta(days=i % 4),
            status="granted" if i % 3 == 2 else "waiting", reason=reason,
        ))
    session.commit()
