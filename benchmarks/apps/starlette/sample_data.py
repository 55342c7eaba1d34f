from datetime import date, timedelta

from models import Booking, Course, Record, Student, Teacher, engine
from sqlalchemy.orm import Session

TEACHERS = ["Alma Sample", "Boris Example", "Celia Demo", "Dario Mock", "Edith Draft"]
STUDENTS = """Finn Tester, Gita Model, Hana Trial, Igor Pattern, Jade Proof, Karl Standin, Lucy Dummy, Marco Template,
    Nina Sketch, Otto Token, Pia Filler, Ravi Pilot, Sara Replica, Theo Instance, Una Preview, Gita Outline"""
COURSES = """Pottery, Spanish Conversation, Watercolour, Bread Baking, Guitar, Creative Writing, Photography, Yoga,
    Spanish Grammar, Woodwork, Chess, Calligraphy, Bike Repair, Knitting"""
NOTES = {3: "Needs step-free access", 6: "Will miss the first week"}


def names(text):
    return [name.strip() for name in text.split(",")]


def email(name):
    return f"{name.lower().replace(' ', '.')}@example.com"


Record.metadata.create_all(engine)
with Session(engine) as session:
    for i, name in enumerate(TEACHERS):
        session.add(Teacher(name=name, email=email(name), phone=f"555 01{10 + i}"))
    for i, name in enumerate(names(STUDENTS)):
        session.add(Student(name=name, email=email(name), city=["Leeds", "York", "Bath", "Hull"][i % 4]))
    for i, title in enumerate(names(COURSES)):
        session.add(Course(title=title, teacher_id=i % 5 + 1, level=["beginner", "intermediate", "advanced"][i % 3],
                           fee=60 + i * 35 % 150, starts=date(2025, 9, 1) + timedelta(days=3 * i), online=i % 4 == 1))
    for i in range(13):
        session.add(Booking(reference=f"B-{501 + i}", student_id=i + 1, course_id=i * 3 % 14 + 1,
                            status="accepted" if i % 3 else "requested", notes=NOTES.get(i)))
    session.commit()
