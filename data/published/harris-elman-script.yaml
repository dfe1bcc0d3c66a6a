# The script of Harris & Elman (1989). docs/scripts.md describes the format.
skeleton: |
  {person1.name} asked {person2.name} if {person2.subject} wanted to go to a {setting.place} end1
  at the {setting.place} {person2.subject} saw a {setting.thing1} {person2.subject} liked end1
  {person2.subject} showed {person1.name} the {setting.thing1} and asked {person1.object} if {person1.subject} liked it end1
  {person1.subject} told {person2.name} {person1.subject} liked the {setting.thing1} but {person1.subject} wanted to get a {setting.thing2} end1 end2

variables:
  person1:
    - {name: Ralph, subject: he, object: him, gender: male}
    - {name: John, subject: he, object: him, gender: male}
    - {name: Jeff, subject: he, object: him, gender: male}
    - {name: Mary, subject: she, object: her, gender: female}
    - {name: Sue, subject: she, object: her, gender: female}
    - {name: Laura, subject: she, object: her, gender: female}
  person2: person1
  setting:
    - {place: restaurant, thing1: sandwich, thing2: salad}
    - {place: furniture store, thing1: sofa, thing2: chair}
    - {place: clothing store, thing1: shirt, thing2: jacket}
    - {place: record store, thing1: record, thing2: tape}

constraints:
  - person1.gender != person2.gender

groups:
  names: [name]
  pronouns: [subject, object]
  fillers: [place, thing1, thing2]

# `record` and `store` have two roles, and the paper sets `restaurant` apart.
classes:
  male_names: [Ralph, John, Jeff]
  female_names: [Mary, Sue, Laura]
  place: [furniture, clothing]
  thing1: [sandwich, sofa, shirt]
  thing2: [salad, chair, jacket, tape]
left_out: [record, store, restaurant]

activations: {person1: Laura, person2: Ralph, setting: restaurant}
trajectories:
  - {person1: Laura, person2: John, setting: record store}
  - {person1: Ralph, person2: Mary, setting: record store}
