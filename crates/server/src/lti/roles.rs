//! What a user's roles in a course make them here. Roles in the school or the system count for nothing.

use crate::http::staff::Role;

const COURSE_ROLES: &str = "http://purl.imsglobal.org/vocab/lis/v2/membership";

#[derive(Debug, PartialEq)]
pub enum CourseRole {
    Student,
    Staff(Role),
}

pub fn course_role(roles: &[String]) -> Option<CourseRole> {
    let roles: Vec<_> = roles.iter().filter_map(|role| split(role)).collect();
    let has = |wanted: &str| roles.iter().any(|(role, _)| *role == wanted);
    let is_assisting = |(role, sub_role): &(&str, &str)| {
        *role == "Instructor" && (sub_role.starts_with("TeachingAssistant") || *sub_role == "Grader")
    };
    // An assistant has the role of instructor too, so this comes first.
    if has("TeachingAssistant") || roles.iter().any(is_assisting) {
        Some(CourseRole::Staff(Role::Assistant))
    } else if has("Instructor") {
        Some(CourseRole::Staff(Role::Teacher))
    } else {
        has("Learner").then_some(CourseRole::Student)
    }
}

/// The role and sub-role in `…/membership#Learner`, `…/membership/Instructor#Grader` or the older `Learner`.
fn split(role: &str) -> Option<(&str, &str)> {
    let Some(rest) = role.strip_prefix(COURSE_ROLES) else { return (!role.contains(':')).then_some((role, "")) };
    match rest.split_once('#')? {
        ("", role) => Some((role, "")),
        (role, sub_role) => Some((role.strip_prefix('/')?, sub_role)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_roles_in_the_course_count() {
        let (teacher, assistant) =
            (|| Some(CourseRole::Staff(Role::Teacher)), || Some(CourseRole::Staff(Role::Assistant)));
        for (roles, expected) in [
            ("membership#Learner institution/person#Instructor", Some(CourseRole::Student)),
            ("membership/Learner#Instructor", Some(CourseRole::Student)),
            ("membership#Learner membership#Instructor", teacher()),
            ("membership/Instructor#Lecturer", teacher()),
            ("membership#Instructor membership/Instructor#TeachingAssistant", assistant()),
            ("membership/Instructor#TeachingAssistantSection", assistant()),
            ("membership#Mentor institution/person#Student system/person#Administrator", None),
        ] {
            let full = |role| format!("http://purl.imsglobal.org/vocab/lis/v2/{role}");
            assert_eq!(course_role(&roles.split(' ').map(full).collect::<Vec<_>>()), expected, "{roles}");
        }
        assert_eq!(course_role(&["Instructor".into()]), teacher());
    }
}
